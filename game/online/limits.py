"""How much a host takes. Each is stated in docs/online.md."""

MAX_TABLES = 100
#: Of every kind, counting those that have yet to show a token.
MAX_CONNECTIONS = 500
#: One more ends the oldest, which is most often a phone's that lost its network.
MAX_CONNECTIONS_A_SEAT = 8
MAX_WATCHERS = 50

MAX_MESSAGE_BYTES = 4096
MESSAGES_AT_ONCE = 500
MESSAGES_A_SECOND = 200
#: What may wait for a program that has stopped reading.
MAX_UNSENT_BYTES = 8 * 2**20

MAX_CHAT_LENGTH = 200
KEPT_CHAT_LINES = 50
#: Lines of chat, pings and changes of name, which everybody at the table is told of.
REMARKS_AT_ONCE = 8
REMARKS_A_SECOND = 1
