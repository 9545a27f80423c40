import os
import subprocess
import sys
import urllib.request
import zipfile

import pytest

from tools.paths import ROOT


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder that pip filled from a fresh wheel."""
    folder = tmp_path_factory.mktemp("wheel")
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-index", "--no-build-isolation", "-w", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    assert {name.split("/")[0].split("-")[0] for name in zipfile.ZipFile(wheel).namelist()} == {"kibitz"}
    subprocess.run([*pip, "install", "--no-index", "--target", folder / "site", wheel], check=True)
    return folder / "site"


def test_the_command_opens_exports_and_serves_outside_the_checkout(installed, tmp_path):
    options = {
        "cwd": tmp_path,
        "env": {"PATH": os.defpath, "PYTHONPATH": str(installed), "KIBITZ_HOME": "home", "BROWSER": "true"},
        "text": True,
    }
    command = [sys.executable, installed / "bin" / "kibitz"]
    page = tmp_path / "home" / "kibitz.html"
    page.parent.mkdir()
    page.write_text("an older version")
    assert str(page) in subprocess.check_output(command, **options)
    assert page.read_bytes() == (installed / "kibitz" / "site" / "kibitz.html").read_bytes()

    subprocess.check_output([*command, "--export", "out"], **options)
    assert (tmp_path / "out" / "service-worker.js").exists()
    (tmp_path / "index.html").write_text("someone's home page")
    refusal = subprocess.run([*command, "--export", "."], capture_output=True, **options)
    assert "belongs to another site" in refusal.stderr

    with subprocess.Popen([*command, "--serve", "--port", "0"], stdout=subprocess.PIPE, **options) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            assert urllib.request.urlopen(address).read() == (tmp_path / "out" / "index.html").read_bytes()
        finally:
            server.terminate()
