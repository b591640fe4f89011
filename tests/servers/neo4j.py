"""A real Neo4j server on loopback, fetched with Maven into the user's cache.

Run one by hand with `python -m tests.servers.neo4j`.
"""

import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from filelock import FileLock
from platformdirs import user_cache_path

from tests.programs import require

VERSION = "5.26.30"
START_WITHIN = 180  # seconds
# A short run on few cores gains nothing from the optimising compiler.
JAVA_OPTIONS = ("-Xmx768m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
POM = f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>segue</groupId><artifactId>test-server</artifactId><version>1</version>
  <dependencies><dependency>
    <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{VERSION}</version>
  </dependency></dependencies>
</project>
"""
SETTINGS = """server.bolt.enabled=true
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
server.memory.pagecache.size=256m
dbms.security.auth_enabled=false
dbms.usage_report.enabled=false
db.tx_log.preallocate=false
"""


def fetch_jars() -> Path:
    folder = user_cache_path("segue", ensure_exists=True) / f"neo4j-{VERSION}"
    with FileLock(f"{folder}.lock"):
        if not (folder / "lib").is_dir():
            folder.mkdir(exist_ok=True)
            (folder / "pom.xml").write_text(POM)
            command = ["mvn", "-q", "-B", "dependency:copy-dependencies", "-DoutputDirectory=part"]
            subprocess.run(command, cwd=folder, check=True, stdout=2)
            (folder / "part").rename(folder / "lib")
    return folder / "lib"


class Neo4jServer:
    """It can be stopped and started again, with the same data and port."""

    def __init__(self, home: Path):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.uri = f"bolt://127.0.0.1:{port}"
        self.home = home
        (home / "conf").mkdir(parents=True)
        (home / "conf" / "neo4j.conf").write_text(SETTINGS.format(port=port))

    def start(self):
        opened = [
            f"--add-opens=java.base/{p}=ALL-UNNAMED" for p in ("java.nio", "java.io", "sun.nio.ch")
        ]
        command = ["java", *JAVA_OPTIONS, *opened, "-cp", f"{fetch_jars()}/*"]
        command += ["org.neo4j.server.CommunityEntryPoint", f"--home-dir={self.home}"]
        command += [f"--config-dir={self.home / 'conf'}", "--console-mode"]
        with (self.home / "output.log").open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=subprocess.STDOUT)
        deadline = time.monotonic() + START_WITHIN
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError(
                    "Neo4j did not start:\n" + (self.home / "output.log").read_text()
                )
            time.sleep(0.25)

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def wipe(self):
        self._run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS")

    def _run(self, text):
        import neo4j

        with neo4j.GraphDatabase.driver(self.uri) as driver, driver.session() as session:
            session.run(text).consume()

    def _answers(self):
        from neo4j.exceptions import GqlError

        try:
            self._run("RETURN 1")
        except GqlError:
            return False
        return True


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    advice = "Neo4j is fetched with Maven and run with Java 17 or later; install them"
    require(shutil.which("mvn") and shutil.which("java"), advice)
    server = Neo4jServer(tmp_path_factory.mktemp("neo4j"))
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def neo4j_uri(neo4j_server):
    return neo4j_server.uri


@pytest.fixture
def empty_neo4j_uri(neo4j_server):
    neo4j_server.wipe()
    return neo4j_server.uri


def main():
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with tempfile.TemporaryDirectory(prefix="neo4j-") as home:
        server = Neo4jServer(Path(home))
        server.start()
        try:
            print(server.uri, flush=True)
            server.process.wait()
        finally:
            server.stop()


if __name__ == "__main__":
    main()
