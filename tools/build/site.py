"""Lays the payloads out three ways: beside index.html, as a static site, and as one file."""

import base64
import json
import re
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.build import artwork
from tools.build.cache import cached, digest, write
from tools.build.payloads import make_payloads, pyodide_version
from tools.paths import DIST, NODE_MODULES, PAYLOADS, ROOT, STATIC

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_LEVEL = 19
_DECODER = NODE_MODULES / "zstddec" / "dist" / "zstddec.mjs"
_MANIFEST_TAG = '<script src="static/build/manifest.js"></script>'


def encode(payloads: Mapping[str, bytes], *, variant: str = "packed") -> dict[str, str]:
    """Each payload as base64 of Zstandard, which is a quarter smaller than gzip here."""

    def encoded(name: str) -> str:
        data = payloads[name]
        key = digest(data, f"zstd {_LEVEL}")
        return cached(
            f"{variant}-{name}", key, lambda: base64.b64encode(zstd.compress(data, _LEVEL))
        ).decode()

    with ThreadPoolExecutor() as threads:
        return dict(zip(payloads, threads.map(encoded, payloads), strict=True))


def _scripts(encoded: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """Each payload's file name, and each file's text. A name changes with the content, so that no cache
    can mix two versions."""
    names = {name: f"{name}.{digest(text)}.js" for name, text in encoded.items()}
    return names, {names[name]: f'kibitz.receive("{name}","{text}");\n' for name, text in encoded.items()}


def _manifest(addresses: Mapping[str, str], site_version: str = "") -> str:
    """With the WebAssembly that unpacks a payload, in base64."""
    decoder = re.findall(r'const wasm = "(.+)"', _DECODER.read_text("utf-8"))[0]
    manifest = {"pyodide": pyodide_version(), "site": site_version, "payloads": addresses, "decoder": decoder}
    return f"self.kibitzManifest = {json.dumps(manifest)};\n"


def mirror(folder: Path, files: Mapping[str, bytes | str]) -> None:
    """Make the folder hold these files and no others."""
    for name, content in files.items():
        write(folder / name, content)
    for path in list(folder.rglob("*")):
        if path.is_file() and path.relative_to(folder).as_posix() not in files:
            path.unlink()


def _inlined_page(manifest: str, data: str = "") -> str:
    """index.html with its styles, icon and scripts inside it."""

    def script(source: str) -> str:
        return f'<script nonce="kibitz">\n{source}</script>'

    page = (ROOT / "index.html").read_text("utf-8")
    page = page.replace("static/logo.svg", artwork.data_url((STATIC / "logo.svg").read_text("utf-8")))
    page = re.sub(
        r'<script src="(static/js/.+?)"></script>',
        lambda tag: script((ROOT / tag[1]).read_text("utf-8")),
        page,
    )
    style = f"<style>\n{artwork.style_sheet()}\n</style>"
    page = page.replace('<link rel="stylesheet" href="static/build/app.css">', style)
    return page.replace(_MANIFEST_TAG, data + script(manifest))


def single_file(encoded: Mapping[str, str]) -> str:
    data = "".join(
        f'<script type="text/plain" id="payload-{name}">{text}</script>\n' for name, text in encoded.items()
    )
    return _inlined_page(_manifest(dict.fromkeys(encoded, "kibitz.html")), data)


def static_site(encoded: Mapping[str, str]) -> dict[str, bytes | str]:
    names, scripts = _scripts(encoded)
    files: dict[str, bytes | str] = {f"payloads/{file}": text for file, text in scripts.items()}
    files |= {path.name: path.read_bytes() for path in sorted(STATIC.glob("pwa/*"))}
    addresses = {name: f"payloads/{file}" for name, file in names.items()}
    worker = (STATIC / "js" / "service-worker.js").read_text("utf-8")
    version = digest(_inlined_page(_manifest(addresses)), worker, *files.values())
    constants = f"const VERSION = {json.dumps(version)};\nconst FILES = {json.dumps(['./', *files])};\n"
    page = _inlined_page(_manifest(addresses, version))
    return {**files, "index.html": page, "service-worker.js": constants + worker}


def build() -> None:
    """Build what is stale, into static/build/ and dist/."""
    encoded = encode(make_payloads())
    names, scripts = _scripts(encoded)
    manifest = _manifest({name: f"static/build/{file}" for name, file in names.items()})
    mirror(PAYLOADS, {**scripts, "app.css": artwork.style_sheet(), "manifest.js": manifest})
    mirror(
        DIST,
        {
            **static_site(encoded),
            "kibitz.html": single_file(encoded),
            "LICENSE": (ROOT / "LICENSE").read_bytes(),
        },
    )
