"""Our roles in Airflow's FAB auth manager, and the two accounts that it starts with."""

from pathlib import Path

from airflow.providers.fab.auth_manager.cli_commands.utils import get_application_builder
from airflow.providers.fab.auth_manager.security_manager.override import (
    FabAirflowSecurityManagerOverride,
)
from airflow.providers.fab.www.security import permissions as may

from ratingcore.orchestration.kept_secrets import kept_secrets

WATCHING = [
    *FabAirflowSecurityManagerOverride.VIEWER_PERMISSIONS,
    # Airflow shows our pages only to those who may list its plugins.
    (may.ACTION_CAN_READ, may.RESOURCE_PLUGIN),
    (may.ACTION_CAN_ACCESS_MENU, may.RESOURCE_HITL_DETAIL),
]
APPROVING = [
    *WATCHING,
    (may.ACTION_CAN_EDIT, may.RESOURCE_HITL_DETAIL),
    # To trigger a run, and to clear one.
    (may.ACTION_CAN_EDIT, may.RESOURCE_DAG),
    (may.ACTION_CAN_CREATE, may.RESOURCE_DAG_RUN),
    (may.ACTION_CAN_EDIT, may.RESOURCE_DAG_RUN),
    (may.ACTION_CAN_EDIT, may.RESOURCE_TASK_INSTANCE),
]
ROLES = {"Watcher": WATCHING, "Approver": APPROVING}
ACCOUNTS = {"admin": "Admin", "web-office": "Approver"}


def add_roles_and_accounts(passwords_file: Path) -> None:
    """An account that exists is left as it is, with the password that it has by now."""
    passwords = kept_secrets(passwords_file, list(ACCOUNTS))
    with get_application_builder() as builder:
        security = builder.sm
        security.bulk_sync_roles({"role": name, "perms": held} for name, held in ROLES.items())
        for name, role in ACCOUNTS.items():
            if not security.find_user(name):
                address = f"{name}@ratingcore.invalid"  # FAB insists on one
                security.add_user(
                    name, name, "", address, security.find_role(role), passwords[name]
                )
