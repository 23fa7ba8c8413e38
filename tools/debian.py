import os
import shutil
import subprocess


def install_if_root(package: str) -> bool:
    """Whether Debian's package could be installed."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    install = ["apt-get", "install", "-qq", "--no-install-recommends", package]
    subprocess.run(install, check=True, env=quiet)
    return True
