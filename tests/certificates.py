import subprocess


def self_signed(folder, name="IP:127.0.0.1"):
    """The files of a certificate for that name, and of its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test"
    )
    more = ["-addext", f"subjectAltName={name}", "-out", certificate, "-keyout", key]
    subprocess.run([*command.split(), *more], check=True, capture_output=True)
    return certificate, key
