"""A cluster of two executor processes on this machine."""

import os
import shutil
import sys

import pytest

from tests.store.server import database, postgres  # noqa: F401  (fixtures)


@pytest.fixture(scope="package")
def spark(tmp_path_factory):
    pyspark = pytest.importorskip("pyspark", reason="the spark extra is not installed")
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        pytest.skip("Java is not installed")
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
