"""What the players are shown: their screen, and the window made safe."""
