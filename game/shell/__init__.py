"""The running application: its window, its stack of screens, input routing and sound."""
