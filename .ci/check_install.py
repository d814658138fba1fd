"""Start the installed `fairdeal` in the given folder, and fetch each page with its static files."""

import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

folder = Path(sys.argv[1])
server = subprocess.Popen(
    [Path(sys.executable).with_name("fairdeal"), "--port", "0"],
    cwd=folder,
    env=os.environ | {"FAIRDEAL_DATA_DIR": str(folder / "data")},
    stdout=subprocess.PIPE,
    stderr=subprocess.DEVNULL,
    text=True,
)
try:
    site = re.search(r"(http://\S+)/", server.stdout.readline())[1]
    fetch = build_opener(ProxyHandler({})).open
    pages = set(re.findall(r'href="(/[a-z/]*)"', fetch(site).read().decode()))
    files = {
        address
        for page in pages
        for address in re.findall(r'"(/static/.*?)"', fetch(site + page).read().decode())
    }
    assert "/blackjack" in pages
    assert files
    assert all(fetch(site + address).read() for address in files)
    print(f"Served {len(pages)} pages and {len(files)} static files.")
finally:
    server.terminate()
    server.wait()
