"""Clear deleted rows and abandoned drafts out of PostgreSQL's files, as far as can be done while requests go on."""

import logging
import time

from reviewpick.errors import StoreError
from reviewpick.store.database import Session

log = logging.getLogger("reviewpick")

DRAFT_PREFIX = "reviewpick_draft_"
_OWN_DRAFTS = "SELECT nspname::text FROM pg_namespace WHERE nspname ~ ? AND pg_has_role(nspowner, 'USAGE')"
_DRAFT_LOCK = "hashtext('reviewpick draft'), hashtext(?)"
_PERSONAL_TABLES = ("reviews", "tips", "item_arrays", "readers", "writes")
_REWRITE_BYTES = 256 << 20  # requests wait while a table is rewritten, which for this much is a few seconds
_WAIT_SECONDS = 2
_OLDER_TRANSACTIONS = """SELECT 1 FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND usesysid IS NOT NULL AND (
    age(backend_xid) > age(?::text::xid) OR datname = current_database() AND age(backend_xmin) > age(?::text::xid))"""


def scrub(session: Session, name: str) -> None:
    """`session` is in no transaction. What could not be rewritten is logged, with the command that finishes the job."""
    drop_abandoned_drafts(session)
    session.run(f"SET lock_timeout = '{_WAIT_SECONDS}s'")
    unseen = _outlast_older_transactions(session)
    left = []
    for table in _PERSONAL_TABLES:
        if not (unseen and _rewrite(session, table)):
            session.run(f"VACUUM (ANALYZE, SKIP_LOCKED) {table}")
            left.append(table)
    if left:
        log.warning(
            "The rows are deleted, but their bytes may remain in the files of %s, as tables were too large, in use "
            "or another role's. To clear them, run this there as their owner at a quiet time: VACUUM FULL %s",
            name,
            ", ".join(left),
        )


def hold_draft(session: Session, name: str) -> None:
    """Mark a draft as in use for as long as this connection lasts."""
    session.run(f"SELECT pg_advisory_lock({_DRAFT_LOCK})", (name,))


def drop_abandoned_drafts(session: Session) -> None:
    """Those that killed builds left in this database."""
    for (name,) in session.rows(_OWN_DRAFTS, (f"^{DRAFT_PREFIX}[0-9a-f]{{12}}$",)):
        if session.rows(f"SELECT pg_try_advisory_xact_lock({_DRAFT_LOCK})", (name,))[0][0]:
            session.run(f"DROP SCHEMA IF EXISTS {name} CASCADE")


def _outlast_older_transactions(session: Session) -> bool:
    """A row that an open transaction can still see is kept by any rewrite."""
    now = session.rows("SELECT pg_snapshot_xmax(pg_current_snapshot())::xid::text")[0][0]
    deadline = time.monotonic() + _WAIT_SECONDS
    while session.rows(_OLDER_TRANSACTIONS, (now, now)):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def _rewrite(session: Session, table: str) -> bool:
    facts = "SELECT pg_total_relation_size(oid), relfilenode FROM pg_class WHERE oid = to_regclass(?)"
    try:
        size, file = session.rows(facts, (table,))[0]
        if size > _REWRITE_BYTES:
            return False
        session.run(f"VACUUM (FULL, ANALYZE) {table}")  # the planner's statistics quote rows too
    except StoreError:  # in use, or no room for the copy
        return False
    return bool(session.rows(facts, (table,))[0][1] != file)  # another role's table is skipped without an error
