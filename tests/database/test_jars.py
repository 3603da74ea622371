import hashlib

import pytest

from wordweft import WordweftError
from wordweft.database import jars

JARS = {"org/neo4j/kernel/1/kernel-1.jar": b"kernel", "org/neo4j/gds/proc/1/proc-1.jar": b"procedures"}
DIGESTS = {path: hashlib.sha256(content).hexdigest() for path, content in JARS.items()}


@pytest.fixture
def mirror(folder, served, monkeypatch):
    root = folder(JARS, "mirror")
    monkeypatch.setenv("WORDWEFT_MAVEN_MIRROR", served(root))
    return root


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
