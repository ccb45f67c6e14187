"""What the benchmarks share: running the product, and writing a table into a page of the docs."""
import http.client
import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GRAPHON = str(ROOT / "bin/graphon")
TOOLS = Path(os.environ.get("GRAPHON_TOOLS", ROOT.parent / "shared/tools"))
TABLES = Path(os.environ.get("GRAPHON_TABLES", Path(tempfile.gettempdir()) / "graphon-bench"))


def run(*command, **options):
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, **options).stdout


def build():
    """Compiles the benchmarks that are in Java, and returns the command that starts one."""
    classes = ROOT / "src/target"
    shutil.rmtree(classes / "test-classes", ignore_errors=True)
    run("mvn", "-q", "-Dquick", "-DskipTests", "-Dmaven.compiler.proc=full", "--projects", "src", "--also-make", "package",
        "dependency:build-classpath", "-Dmdep.outputFile=target/classpath", cwd=ROOT)
    run(GRAPHON, "--version")
    return ["java", "-cp", f"{classes / 'test-classes'}:{classes / 'classes'}:{(classes / 'classpath').read_text()}"]


def estimate(table, *flags):
    return json.loads(run(GRAPHON, "estimate", table, "--json", *flags))


def simulate(*flags):
    """The table of the `line` preset with some of its keys changed, as bytes."""
    return run(GRAPHON, "simulate", "line", *flags)


class Server:
    def __init__(self, *flags):
        start = time.perf_counter()
        self.process = subprocess.Popen([GRAPHON, "serve", "--port", "0", *flags], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.port = int(self.process.stdout.readline().rsplit(":", 1)[1])
        self.ready = time.perf_counter() - start

    def call(self, method, path, body=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request(method, "/v1/systems/" + path, body)
        response = connection.getresponse()
        assert response.status < 300, response.read()
        return response.read()

    def heap(self):
        """Megabytes after a collection."""
        return int(re.search(r"Total +\d+ +(\d+)", run("jcmd", self.process.pid, "GC.class_histogram", text=True))[1]) / 1e6

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.kill()
        self.process.wait()


def each(function, items):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, items))


def scenarios():
    """The independent simulator and scorer, which is not part of the project."""
    if "scenarios" not in sys.modules:
        if not (TOOLS / "scenarios.py").exists():
            sys.exit(f"This benchmark needs scenarios.py and baseline.py in {TOOLS}; GRAPHON_TOOLS names another folder.")
        sys.dont_write_bytecode = True
        spec = importlib.util.spec_from_file_location("scenarios", TOOLS / "scenarios.py")
        sys.modules["scenarios"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules["scenarios"])
    return sys.modules["scenarios"]


def scenario_table(name, seed, particles=None):
    """Written once, and kept in TABLES for later runs."""
    table = TABLES / f"{name}{f'-{particles}-' if particles else ''}{seed}.csv"
    if not table.exists():
        TABLES.mkdir(parents=True, exist_ok=True)
        part = table.with_suffix(".part")
        run(sys.executable, TOOLS / "scenarios.py", "write", name, part, "--seed", seed,
            *(["--particles", particles] if particles else []), env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
        part.rename(table)
    return table


def publish(page, name, header, rows):
    """Prints a table, and puts it between the page's marks of that name."""
    lines = [header, ["---"] * len(header), *rows]
    table = "".join("| " + " | ".join(map(str, line)) + " |\n" for line in lines)
    print(table, flush=True)
    path = ROOT / "docs" / page
    text, found = re.subn(f"(<!-- {name} -->\n).*?(<!-- end -->)", lambda m: m[1] + table + m[2], path.read_text(), flags=re.S)
    if found != 1:
        sys.exit(f"{page} has no place for the table '{name}'.")
    path.write_text(text)
