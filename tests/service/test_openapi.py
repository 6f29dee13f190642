import subprocess
import sys

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)


def test_generated_requests_get_the_described_answers(url, tmp_path):
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"]
    options = ["--phases=examples,fuzzing", "--max-examples=5", "--seed=1"]
    done = subprocess.run(
        [*command, "run", f"{url}/openapi.json", f"--checks={','.join(CHECKS)}", *options],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
