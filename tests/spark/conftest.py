"""A cluster of two executor processes on this machine."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.store.server import database, postgres  # noqa: F401  (fixtures)


def java_version():
    """0 if there is none. macOS has a `java` even then, which only offers to install one."""
    home = os.environ.get("JAVA_HOME")
    java = shutil.which(f"{home}/bin/java" if home else "java")
    said = subprocess.run([java, "-version"], capture_output=True, text=True).stderr if java else ""
    return int(found[1]) if (found := re.search(r'version "(\d+)', said)) else 0


@pytest.fixture(scope="package")
def spark(tmp_path_factory):
    pyspark = pytest.importorskip("pyspark", reason="the spark extra is not installed")
    if java_version() < 17:
        pytest.skip("Java 17 or later is not installed")
    folder = tmp_path_factory.mktemp("spark")
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.codegen.wholeStage": "false",  # compiling costs more than it saves on so few rows
        "spark.sql.execution.arrow.maxRecordsPerBatch": "25",  # so that items span batches
        "spark.sql.warehouse.dir": str(folder),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_HOME", pyspark.__path__[0])
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")  # for a quick start
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        with pyspark.sql.SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings).getOrCreate() as s:
            yield s
