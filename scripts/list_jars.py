"""Rewrite database/jars.txt: each jar that the local server needs, with its SHA-256. Needs Maven."""

import hashlib
import re
import subprocess
import tempfile
from pathlib import Path

GDS = ["proc", "proc-sysinfo", "opengds-extension", "open-model-catalog", "open-write-services"]
ROOTS = [
    ("org.neo4j", "neo4j", "5.26.30"),
    ("org.neo4j.client", "neo4j-browser", "5.24.0"),
    *[("org.neo4j.gds", artifact, "2.13.9") for artifact in GDS],
]
NAMED = "<groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>"
RESOLVED = re.compile(r"^\s+([\w.-]+):([\w.-]+):jar:.*?:(?:compile|runtime):(.+?\.jar)", re.MULTILINE)


def resolve() -> str:
    """Maven's listing of the roots and all that they need at run time."""
    dependencies = "".join(f"<dependency>{NAMED.format(*root)}</dependency>" for root in ROOTS)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(
            f"<project><modelVersion>4.0.0</modelVersion>{NAMED.format('wordweft', 'server', '1')}"
            f"<dependencies>{dependencies}</dependencies></project>"
        )
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename=true", "-DoutputFile=jars"]
        subprocess.run(["mvn", "-B", "-q", "dependency:list", *options], cwd=folder, check=True)
        return Path(folder, "jars").read_text()


def line(group: str, artifact: str, jar: Path) -> str:
    digest = hashlib.sha256(jar.read_bytes()).hexdigest()
    return f"{group.replace('.', '/')}/{artifact}/{jar.parent.name}/{jar.name} {digest}\n"


if __name__ == "__main__":
    lines = [line(group, artifact, Path(jar)) for group, artifact, jar in RESOLVED.findall(resolve())]
    (Path(__file__).parent.parent / "database" / "jars.txt").write_text("".join(sorted(lines)))
