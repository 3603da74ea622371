"""Neo4j, Graph Data Science and Browser, fetched once and checked against the digests in jars.txt."""

import hashlib
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path, PurePosixPath

from filelock import FileLock

from . import settings
from .errors import WordweftError
from .wording import machine


def installed() -> Path:
    """The folder that holds `lib/` and `plugins/`, complete."""
    listing = files(__package__).joinpath("jars.txt").read_text()
    folder = settings.cache() / f"neo4j-{hashlib.sha256(listing.encode()).hexdigest()[:12]}"
    download(dict(map(str.split, listing.splitlines())), folder, "Neo4j and GDS (GPL, about 150 MB)")
    return folder


def download(digests: dict[str, str], folder: Path, what: str) -> None:
    """Fetch the jars that are missing or damaged, so that an interrupted download goes on where it was."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "download.lock"):
        wanted = [path for path, digest in digests.items() if not _intact(_place(path, folder), digest)]
        if not wanted:
            return
        from tqdm import tqdm

        machine.warning("Fetching %s once, into %s", what, folder)
        for unfinished in folder.glob("*/tmp*"):
            unfinished.unlink()
        with ThreadPoolExecutor(8) as threads:
            fetched = threads.map(lambda path: _fetch(path, digests[path], _place(path, folder)), wanted)
            for _ in tqdm(fetched, total=len(wanted), unit="jar", disable=None, leave=False):
                pass


def _place(path: str, folder: Path) -> Path:
    # Neo4j registers procedures only from its plugins folder.
    return folder / ("plugins" if path.startswith("org/neo4j/gds/") else "lib") / PurePosixPath(path).name


def _intact(jar: Path, digest: str) -> bool:
    return jar.exists() and hashlib.sha256(jar.read_bytes()).hexdigest() == digest


def _fetch(path: str, digest: str, jar: Path) -> None:
    import pooch
    from jgo.constants import MAVEN_CENTRAL_URL

    pooch.get_logger().setLevel(logging.WARNING)
    repository = os.environ.get("WORDWEFT_MAVEN_MIRROR") or MAVEN_CENTRAL_URL
    url = f"{repository.rstrip('/')}/{path}"
    jar.parent.mkdir(exist_ok=True)
    store = pooch.create(jar.parent, "", registry={jar.name: digest}, urls={jar.name: url}, retry_if_failed=2)
    try:
        store.fetch(jar.name)
    except (OSError, ValueError) as error:
        cause = "its checksum is wrong" if "SHA256" in str(error) else error
        raise WordweftError(
            f"Could not fetch {jar.name}: {cause}\n"
            "Run the command again to go on, or set WORDWEFT_MAVEN_MIRROR to a mirror of Maven Central."
        ) from error
