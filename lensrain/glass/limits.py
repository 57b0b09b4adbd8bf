"""What a vehicle's panes must keep to."""

MAX_PANES = 16
SIDES = (0.01, 50.0)  # The least and the most that a pane may measure, in metres.
