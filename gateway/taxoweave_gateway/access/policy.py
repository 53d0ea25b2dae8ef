"""The role that each request needs."""

import re

from taxoweave_gateway.access.schemas import Role
from taxoweave_shared.contracts.base import SERVICES

_QUICK = [o.path for service in SERVICES.values() for o in service.operations if not o.is_job]

# The first rule that fits decides. What changes something and is not listed needs an admin.
RULES: tuple[tuple[str, Role | None], ...] = (
    (r"GET /(healthz|readyz)", None),
    (r"GET /(|app/.*|docs(/services)?|openapi(/services)?\.json|static-offline-docs/.*)", None),
    (r"(POST|DELETE) /v1/session", None),
    (r"\w+ /v1/keys.*", Role.ADMIN),
    (r"GET /v1/reconcile/.*|POST /v1/reconcile/[^/]+", Role.RECONCILER),
    (r"GET .*", Role.READER),
    # Questions that are too large for a query string.
    (f"POST ({'|'.join(_QUICK)})", Role.READER),
    (r"POST /v1/(links|match|mentions|neighbours)", Role.READER),
    (r"POST /v1/(recode|recode/columns|crosswalks/\w+)", Role.READER),
    (r"POST /v1/similarity(|/matrix|/nearest|/search|/explanation)", Role.READER),
    (r"POST /v1/runs/[^/]+/votes(|/batch|/undo|/bulk|/sheet|/sheet/preview)", Role.REVIEWER),
    (r"POST /v1/runs/[^/]+/(spot-check|learn)", Role.REVIEWER),
)


def needed_role(method: str, path: str) -> Role | None:
    """None for what anyone may ask, which holds nothing that users stored."""
    request = f"{'GET' if method == 'HEAD' else method} {path}"
    return next((role for rule, role in RULES if re.fullmatch(rule, request)), Role.ADMIN)
