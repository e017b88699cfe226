import hashlib
import hmac
import subprocess
import sys
import time

from hypothesis import given
from hypothesis import strategies as st

from reviewpick.web import sign_reader
from reviewpick.web.tokens import expiry_of, is_signed_for

KEY = "an-invented-key-for-tests"


def test_a_token_follows_the_documented_recipe():
    expiry, signature = sign_reader(42, KEY, seconds=600).split(".")
    assert 590 < int(expiry) - time.time() <= 600
    assert signature == hmac.new(KEY.encode(), f"reader:{expiry}:42".encode(), hashlib.sha256).hexdigest()


@given(st.text(), st.text())
def test_a_token_holds_for_its_reader_alone(user, other):
    token = sign_reader(user, KEY)
    expiry = expiry_of(token)
    assert is_signed_for(token, expiry, user, KEY)
    assert is_signed_for(token, expiry, other, KEY) == (other == user)
    assert expiry_of(other) is None


def test_signing_loads_nothing_heavy():
    code = "import sys; from reviewpick.web import sign_reader; print({'fastapi', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
