"""Pictures, as Pillow images. The loose modules are what maps, buildings and charts share."""
