"""Cima as a package: in a clean environment, far from the checkout."""

import re
import subprocess
import sys
import zipfile

import pytest
from bs4 import BeautifulSoup

from tests.services import program
from tests.site import PROJECT, Site
from tests.visitor import Visitor

pytestmark = pytest.mark.slow


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as one commit, so that the test sees changes that are not committed yet."""
    folder = tmp_path_factory.mktemp("repository")
    git = [program("git"), "-c", "user.name=Tests", "-c", "user.email=tests@example.org"]
    run(*git, "init", folder)
    run(*git, f"--git-dir={folder / '.git'}", f"--work-tree={PROJECT}", "add", "--all", cwd=PROJECT)
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=Snapshot", cwd=folder)
    run(*git, "reset", "--hard", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """The bin folder of a new virtual environment. Both installs use it, to fetch the dependencies once."""
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    probe = [folder / "bin/pip", "download", "--no-deps", "--retries=1", f"--dest={folder}", "hatchling"]
    if subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("needs a package index")
    return folder / "bin"


@pytest.fixture(scope="module")
def wheel(repository, scripts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(scripts / "pip", "wheel", "--no-deps", f"--wheel-dir={folder}", repository)
    (built,) = folder.glob("cima-*.whl")
    return built


def test_the_wheel_requires_what_requirements_txt_pins(wheel):
    with zipfile.ZipFile(wheel) as archive:
        (name,) = (name for name in archive.namelist() if name.endswith("/METADATA"))
        required = re.findall(r"^Requires-Dist: (\S+)$", archive.read(name).decode(), re.MULTILINE)
    pinned = re.findall(r"^\S+==\S+", (PROJECT / "requirements.txt").read_text().lower(), re.MULTILINE)
    assert sorted(required) == sorted(pinned) != []


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_one_command_serves_the_full_site(source, wheel, repository, scripts, tmp_path):
    run(scripts / "pip", "uninstall", "--yes", "cima")
    requirement = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    run(scripts / "pip", "install", "--no-compile", requirement, cwd=tmp_path)

    with Site(tmp_path / "data", program=[scripts / "cima"], cwd=tmp_path, WEB_WORKERS=1) as site:
        del site.env["DATA_DIR"]  # ./data is the default
        password = re.search(r"Password: (\S+)", site.serve().output)[1]
        admin = Visitor(site).sign_in("admin", password)

        assert (tmp_path / "data/secret_key").exists()
        assert len(admin.table()) == 500
        assert site.health()["status"] == "ok"
        for path in ("/", "/admin/", "/api/docs"):
            page = BeautifulSoup(admin.get(path).text, "html.parser")
            assets = [tag.get("src") or tag["href"] for tag in page.select("script[src], [rel=stylesheet]")]
            assert assets
            assert all(admin.get(asset).content for asset in assets)
        english, spanish = (admin.get(f"/?lang={language}").text for language in ("en", "es"))
        assert ("Liga</" in english, "Liga</" in spanish) == (False, True)
