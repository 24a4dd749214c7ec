# Builds the folder `volume`: tessera-volume, beside the libraries that it loads and their licences.
