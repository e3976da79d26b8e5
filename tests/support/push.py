"""A push service on loopback, over HTTPS, which decrypts what it is sent as a browser would."""

import base64
import ipaddress
import json
import os
import ssl
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

CURVE = ec.SECP256R1()


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(f"{text}==")


class Browser:
    """One subscription's keys, and the messages that have reached it."""

    def __init__(self, endpoint):
        self.endpoint, self.messages, self.status = endpoint, [], 201
        self._key, self._auth = ec.generate_private_key(CURVE), os.urandom(16)
        form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        self._point = self._key.public_key().public_bytes(*form)

    def subscription(self, language="en"):
        keys = {"p256dh": encoded(self._point), "auth": encoded(self._auth)}
        return {"endpoint": self.endpoint, "language": language, **keys}

    def decrypt(self, body):
        """As RFC 8291 has it, and with none of the sender's code."""

        def derived(secret, salt, info, length):
            return HKDF(hashes.SHA256(), length, salt, info).derive(secret)

        salt, sender, content = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(
            ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender)
        )
        secret = derived(shared, self._auth, b"WebPush: info\0" + self._point + sender, 32)
        key = derived(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derived(secret, salt, b"Content-Encoding: nonce\0", 12)
        return json.loads(AESGCM(key).decrypt(nonce, content, None).rstrip(b"\0")[:-1])

    @property
    def titles(self):
        return [message["title"] for message in self.messages]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        browser = service.browsers[self.path]
        signed = _verified(self.headers["Authorization"])
        browser.messages.append(browser.decrypt(body) | signed)
        service.answering.wait()
        self.send_response(browser.status)
        self.send_header("Location", service.browser().endpoint if browser.status == 307 else "/")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


def _verified(authorization):
    """Checks a VAPID signature, and returns its key and audience."""
    token, key = (part[2:] for part in authorization.removeprefix("vapid ").split(","))
    signed, _, signature = token.rpartition(".")
    r, s = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
    public = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(key))
    public.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
    return {"key": key, "audience": json.loads(decoded(signed.partition(".")[2]))["aud"]}


class PushService(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), _Handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self.socket = context.wrap_socket(
            self.socket, server_side=True, do_handshake_on_connect=False
        )
        self.certificate, self.host, self.browsers = (
            certificate,
            f"127.0.0.1:{self.server_port}",
            {},
        )
        self.answering = threading.Event()
        self.answering.set()

    def browser(self):
        path = f"/{os.urandom(8).hex()}"
        return self.browsers.setdefault(path, Browser(f"https://{self.host}{path}"))

    def handle_error(self, *_):
        """A sender that has been killed leaves its connections half open."""


@contextmanager
def push_service(folder):
    """A server trusts it if `SSL_CERT_FILE` names its `certificate`."""
    key, now = ec.generate_private_key(CURVE), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "push service")])
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    valid = now - timedelta(1), now + timedelta(1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *valid)
    certificate = builder.add_extension(loopback, critical=False).sign(key, hashes.SHA256())
    pem, private = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    text = certificate.public_bytes(pem) + key.private_bytes(
        pem, private, serialization.NoEncryption()
    )
    (path := folder / "push.pem").write_bytes(text)
    with PushService(path) as service:
        threading.Thread(target=service.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield service
        finally:
            service.answering.set()
            service.shutdown()
