"""A certificate for 127.0.0.1 that no system trusts."""

import subprocess


def self_signed(folder):
    """Returns the certificate's file and the key's, under the names that PostgreSQL looks for."""
    certificate, key = folder / "server.crt", folder / "server.key"
    request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=loopback"
    names = "-addext subjectAltName=IP:127.0.0.1"
    command = [*request.split(), *names.split(), "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key
