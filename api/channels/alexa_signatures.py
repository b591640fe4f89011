"""Checking that a request comes from Alexa.

The SDK's own verifier is not used, as it cannot be imported beside OpenSSL 3.0.10 or later.
"""

import posixpath
import warnings
from base64 import b64decode
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit

import certifi
import httpx2
from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPublicKey
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.x509.verification import PolicyBuilder, Store, VerificationError

from graph.errors import SegueError

CERTIFICATE_HOST = "s3.amazonaws.com"
CERTIFICATE_FOLDER = "/echo.api/"
SIGNER = x509.DNSName("echo-api.amazon.com")


class NotFromAlexaError(SegueError):
    pass


def _download(url: str) -> bytes:
    return httpx2.get(url, timeout=4).raise_for_status().content


def _public_roots() -> list[x509.Certificate]:
    with warnings.catch_warnings(action="ignore"):  # a few old roots have odd serial numbers
        return x509.load_pem_x509_certificates(Path(certifi.where()).read_bytes())


class Signatures:
    def __init__(
        self,
        download: Callable[[str], bytes] = _download,
        roots: Sequence[x509.Certificate] | None = None,
    ) -> None:
        self._download = lru_cache(maxsize=16)(download)
        self._roots = Store(list(roots or _public_roots()))

    def check(self, body: bytes, signature: str, chain_url: str) -> None:
        try:
            leaf, *others = x509.load_pem_x509_certificates(self._download(_amazons(chain_url)))
            policy = PolicyBuilder().store(self._roots).time(datetime.now(UTC))
            policy.build_server_verifier(SIGNER).verify(leaf, others)
            key = leaf.public_key()
            if not isinstance(key, RSAPublicKey):
                raise InvalidSignature
            key.verify(b64decode(signature, validate=True), body, PKCS1v15(), SHA256())
        except (httpx2.HTTPError, httpx2.InvalidURL):
            raise NotFromAlexaError("The signing certificate could not be fetched.") from None
        except VerificationError:
            raise NotFromAlexaError("The signing certificate is not Alexa's, or is old.") from None
        except (InvalidSignature, ValueError):
            raise NotFromAlexaError("The request does not have Alexa's signature.") from None


def _amazons(url: str) -> str:
    """The address is rebuilt, so that what is fetched is just what was checked."""
    parts = urlsplit(url)
    path = posixpath.normpath(parts.path)
    is_theirs = (parts.scheme, parts.hostname, parts.port or 443) == (
        "https",
        CERTIFICATE_HOST,
        443,
    )
    if not is_theirs or not path.startswith(CERTIFICATE_FOLDER) or "%" in path:
        raise NotFromAlexaError("SignatureCertChainUrl is not one of Alexa's addresses.")
    return f"https://{CERTIFICATE_HOST}{path}"
