"""Find the parent of each given term among the others. training/placing.py makes the files in models/."""
