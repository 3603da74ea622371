import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from wordweft import WordweftError
from wordweft.database import jars

JARS = {"org/neo4j/kernel/1/kernel-1.jar": b"kernel", "org/neo4j/gds/proc/1/proc-1.jar": b"procedures"}
DIGESTS = {path: hashlib.sha256(content).hexdigest() for path, content in JARS.items()}


@pytest.fixture
def mirror(folder, monkeypatch):
    root = folder(JARS, "mirror")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("WORDWEFT_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}")
        yield root
        server.shutdown()


def test_an_interrupted_download_goes_on_and_leaves_no_scraps(mirror, folder):
    cache = folder({"lib/kernel-1.jar": b"ker", "lib/tmpab12": b"k"}, "cache")
    jars.download(DIGESTS, cache, "Neo4j")
    found = {path.relative_to(cache).as_posix(): path.read_bytes() for path in cache.glob("*/*")}
    assert found == {"lib/kernel-1.jar": b"kernel", "plugins/proc-1.jar": b"procedures"}


def test_a_jar_with_another_checksum_is_refused(mirror, tmp_path):
    (mirror / "org/neo4j/kernel/1/kernel-1.jar").write_bytes(b"tampered")
    with pytest.raises(WordweftError, match=r"kernel-1\.jar: its checksum is wrong"):
        jars.download(DIGESTS, tmp_path / "cache", "Neo4j")
    assert not (tmp_path / "cache/lib/kernel-1.jar").exists()
