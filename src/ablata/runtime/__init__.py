"""What any command needs: settings, progress, parallel work and HTTP."""
