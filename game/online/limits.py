"""How much a host takes. Each is stated in docs/online.md."""

#: Of every kind, counting those that have yet to show a token.
MAX_CONNECTIONS = 500
#: One more ends the oldest, which is most often a phone's that lost its network.
MAX_CONNECTIONS_A_SEAT = 8
MAX_WATCHERS = 50

#: Of processor time, for one call of a plugin's code. It leaves time to go back within two seconds.
SECONDS_TO_WORK = 1.5
#: For one that sleeps in its loop. A busy machine may take this long over an honest step.
SECONDS_TO_WAIT = 30

SECONDS_FOR_A_REQUEST = 10
#: A browser fetches six files at once, over what may be a phone's poorest connection.
SLOWEST_BYTES_A_SECOND = 2000

MAX_MESSAGE_BYTES = 4096
#: The owner may paste a share code.
MAX_OWNERS_MESSAGE_BYTES = 2**16
MESSAGES_AT_ONCE = 500
MESSAGES_A_SECOND = 200
#: What may wait for a program that has stopped reading.
MAX_UNSENT_BYTES = 8 * 2**20
