import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewpick.web import limits

schemathesis = pytest.importorskip("schemathesis")
EXAMPLES = int(os.environ.get("REVIEWPICK_SCHEMA_EXAMPLES", "12"))  # for each route


def test_no_request_gets_a_5xx_or_a_reply_off_the_schema(serve, key, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(limits, "EVENTS_A_MINUTE_FROM_ONE", 10_000)
    client = serve(api_key=key, origins=["https://shop.example"], events=True)
    headers = {"Authorization": f"Bearer {key}", "Origin": "https://shop.example"}
    schema = schemathesis.openapi.from_url(str(client.base_url.join("/openapi.json")))
    names = ("status_code_conformance", "content_type_conformance", "response_schema_conformance")
    checks = [schemathesis.checks.not_a_server_error, *(getattr(schemathesis.checks, name) for name in names)]
    operations, answered = [result.ok() for result in schema.get_all_operations()], set()

    for operation in operations:
        cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode])

        @settings(max_examples=EXAMPLES, database=None)
        @given(cases, st.booleans())
        def check(case, as_generated):
            if not as_generated:  # else nearly every request would stop at an unknown item
                real = {"item": "harbour-view", "user": "light-sleeper"}
                case.path_parameters = {name: real.get(name, value) for name, value in case.path_parameters.items()}
            if case.call_and_validate(headers=headers, checks=checks, timeout=120).status_code == 200:
                answered.add(case.operation.label)

        check()
    assert {operation.label for operation in operations} - answered <= {"POST /v1/batch"}, (
        "some routes were not reached"
    )
