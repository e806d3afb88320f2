"""Every kind of job. The values are stored with pending jobs, so none may change."""

from enum import StrEnum


class JobName(StrEnum):
    """The start fails unless exactly one feature has a handler for each."""

    ANNOUNCE = "announce"  # pass on an event from a command to the server's listeners
    DRAW_THREAD = "draw_thread"
    REDRAW_AGENT = "redraw_agent"  # the rest of its open cards
    WIND_DOWN = "wind_down"  # the tasks of an agent that was stopped or removed
    EXPIRE_ASK = "expire_ask"
    REMIND = "nudge"
    SEND_WEBHOOK = "send_webhook"
    EXPIRE_GRANT = "lapse_grant"
    REDRAW_TALLY = "redraw_tally"
    VALIDATE_KEY = "check_key"
    PROVISION = "set_up"
    PROVISION_AGAIN = "renew_setup"
    REVOKE_TOKENS = "revoke_tokens"
    ALIGN_SETUP_THREAD = "align_setup"  # an agent's requirements may be met, or missing again
    TIDY_LOGINS = "tidy_logins"  # a login's browser and profile may have to go
    ERASE_LOGIN_CODE = "erase_code"
    LAPSE_SECRET = "lapse_secret"
    BUILD_TOOL = "build_tool"
    TELL_REQUESTER = "tell_requester"  # what came of their request for access
    NOTIFY = "notify"
    END_ABSENCE = "end_absence"
    ERASE_HELD_ANSWER = "erase_held_answer"
    DROP_ACCOUNT_SWITCH = "drop_account_switch"
    RELAY_ANSWER = "relay_answer"
