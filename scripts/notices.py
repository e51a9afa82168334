"""Writes the notices that the licences of the dependencies ask for.

Usage: notices.py [--check]. NOTICES.txt is for the program, and web/NOTICES.txt for the page to play on. With --check
it writes nothing, and fails if either is out of date.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Where a crate offers a choice of licences, the first of these that it has a file for is taken.
PREFERRED = ["mit", "zlib", "bsd", "unlicense", "apache", ""]
COPYRIGHT = re.compile(r"^\W*(copyright (\(c\)|©|\d)|©)(?!.*(yyyy|<year>))", re.IGNORECASE)
STANDARD_LIBRARY = "Rust's standard library: Copyright (c) The Rust Project Contributors"


def cargo(*words: str) -> str:
    return subprocess.run(["cargo", *words, "--locked"], cwd=ROOT, check=True, capture_output=True, text=True).stdout


def crates(*flags: str) -> set[tuple[str, str]]:
    """The name and version of each crate whose code is built in."""
    tree = cargo("tree", "--edges", "normal,no-proc-macro", "--prefix", "none", "--format", "{p}", *flags)
    return {
        (line.split()[0], line.split()[1][1:]) for line in tree.splitlines() if line and not line.startswith("puluc")
    }


def licence_files(folder: Path, terms: str) -> list[Path]:
    names = ("license", "licence", "copying", "unlicense")
    files = sorted(file for file in folder.iterdir() if file.is_file() and file.name.lower().startswith(names))
    if " AND " in terms:
        return files
    return [file for word in PREFERRED for file in files if word in file.name.lower()][:1]


def notices(wanted: set[tuple[str, str]], heading: str) -> str:
    holders: defaultdict[str, set[str]] = defaultdict(set)
    texts: dict[str, str] = {}

    def add(name: str, text: str, authors: str) -> None:
        lines = text.strip().splitlines()
        owners = [line.strip() for line in lines if COPYRIGHT.match(line)]
        body = "\n".join(line.rstrip() for line in lines if not COPYRIGHT.match(line)).strip()
        # Texts that differ only in their layout or their title are printed once.
        key = re.sub(r"\W+", "", body[max(0, body.find("Permission is hereby granted")) :]).lower()
        texts.setdefault(key, re.sub(r"\n{3,}", "\n\n", body))
        holders[key].add(f"{name}: {'; '.join(owners) or authors}")

    mit = (ROOT / "LICENSE-MIT").read_text()
    add("puluc", mit, "its authors")
    holders[next(iter(texts))].add(STANDARD_LIBRARY)
    for package in json.loads(cargo("metadata", "--format-version", "1"))["packages"]:
        if (package["name"], package["version"]) in wanted:
            authors = ", ".join(re.sub(r" *<.*>", "", author) for author in package["authors"]) or "its authors"
            files = licence_files(Path(package["manifest_path"]).parent, package["license"])
            if not files and "MIT" not in package["license"]:
                add(package["name"], f"Under the licence {package['license']}.", authors)
            elif not files:
                add(package["name"], "\n".join(line for line in mit.splitlines() if not COPYRIGHT.match(line)), authors)
            for file in files:
                add(package["name"], file.read_text(), authors)
    parts = ["\n".join(sorted(holders[key])) + "\n\n" + text for key, text in texts.items()]
    return f"\n\n{'-' * 40}\n\n".join([heading, *parts]) + "\n"


def main(only_checks: bool) -> None:
    typeface = (ROOT / "src/chart/fonts/OFL.txt").read_text().strip()
    contents = {
        "NOTICES.txt": notices(
            crates("--workspace", "--target", "all"), f"The program holds the following work.\n\n{typeface}"
        ),
        "web/NOTICES.txt": notices(
            crates("--no-default-features", "--target", "wasm32-unknown-unknown"), "This page holds the following work."
        ),
    }
    for name, content in contents.items():
        if not only_checks:
            (ROOT / name).write_text(content)
        elif (ROOT / name).read_text() != content:
            sys.exit(f"{name} is out of date: run scripts/notices.py")


if __name__ == "__main__":
    main("--check" in sys.argv)
