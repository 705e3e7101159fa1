"""The learned scores of sightings and pairs. training/ makes the files in models/."""
