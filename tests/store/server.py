"""A real PostgreSQL server, started by the tests on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import pytest


class Server:
    """Over TCP it asks for a password. Its `shop` role is no superuser, and owns the databases that it is given."""

    password = "s3cret-Pa55"

    def __init__(self, programs, folder):
        self.programs, self.folder, self._names = programs, folder, count()
        self.data = folder / "data"
        self._owner = "postgres" if os.geteuid() == 0 else None  # the server refuses to run as root
        if self._owner:
            shutil.chown(folder, self._owner)
        self.port = free_port()
        access = ["--username=postgres", "--auth-local=trust", "--auth-host=scram-sha-256"]
        self._run("initdb", self.data, "--no-sync", "--encoding=UTF8", "--locale=C", *access)
        with (self.data / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\nfsync = off\n")
            settings.write(f"unix_socket_directories = '{folder}'\nautovacuum = off\n")

    def control(self, action):
        self._run("pg_ctl", action, "--pgdata", self.data, "--wait", "--mode=fast", "--log", self.folder / "log")

    def as_superuser(self, statement):
        sql(f"host={self.folder} port={self.port} user=postgres", statement)

    def new_database(self, options=""):
        name = f"shop{next(self._names)}"
        self.as_superuser(f"CREATE DATABASE {name} OWNER shop TEMPLATE template0 {options}")
        return f"postgresql://shop:{self.password}@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [self.programs / program, *arguments]
        done = subprocess.run(command, user=self._owner, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def sql(address, statement):
    import psycopg

    with psycopg.connect(address, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(scope="session")
def postgres():
    pytest.importorskip("psycopg", reason="the postgres extra is not installed")
    program = shutil.which("postgres") or max(Path("/usr/lib/postgresql").glob("*/bin/postgres"), default=None)
    if program is None:
        pytest.skip("PostgreSQL is not installed")
    with tempfile.TemporaryDirectory(prefix="postgres-") as folder:  # pytest's own are closed to other users
        server = Server(Path(program).resolve().parent, Path(folder))
        server.control("start")
        try:
            server.as_superuser(f"CREATE ROLE shop LOGIN PASSWORD '{server.password}'")
            server.shared = server.new_database()
            yield server
        finally:
            server.control("stop")


@pytest.fixture
def database(postgres):
    """The address of an empty database. It is one and the same, emptied, as each new one is a thousand files."""
    for (name,) in sql(postgres.shared, "SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information)'"):
        sql(postgres.shared, f'DROP SCHEMA "{name}" CASCADE')
    sql(postgres.shared, "CREATE SCHEMA public; GRANT USAGE ON SCHEMA public TO PUBLIC")
    return postgres.shared
