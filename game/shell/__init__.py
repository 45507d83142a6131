"""The running application: its stack of screens, input routing, and the frames it describes."""
