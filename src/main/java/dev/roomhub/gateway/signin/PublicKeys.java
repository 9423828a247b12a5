package dev.roomhub.gateway.signin;

import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.EdECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Finds the public keys in PEMs and certificates. A certificate only carries its key: the operator
 * vouches for it, so its dates and its issuer are not checked.
 */
final class PublicKeys {
  private static final Pattern PEM =
      Pattern.compile("-----BEGIN (PUBLIC KEY|CERTIFICATE)-----([^-]+)-----END \\1-----");

  private static final int LEAST_RSA_BITS = 2048;
  private static final Set<Integer> CURVE_BITS = Set.of(256, 384, 521);

  private PublicKeys() {}

  static boolean isPem(String text) {
    return PEM.matcher(text).find();
  }

  /** Of a chain only the leaf counts: an authority signs certificates, and no tokens. */
  static List<PublicKey> inPem(String text) {
    List<PublicKey> keys = new ArrayList<>();
    List<X509Certificate> certificates = new ArrayList<>();
    for (MatchResult block : PEM.matcher(text).results().toList()) {
      if (block.group(1).equals("CERTIFICATE")) {
        certificates.add(certificate(block.group(2)));
      } else {
        keys.add(bareKey(block.group(2)));
      }
    }
    for (X509Certificate each : certificates) {
      if (certificates.stream().noneMatch(other -> hasIssued(each, other))) {
        keys.add(each.getPublicKey());
      }
    }
    return keys;
  }

  static PublicKey inCertificate(String base64) {
    return certificate(base64).getPublicKey();
  }

  /** As a JWK's {@code kty} and {@code crv} would say it. Throws for a key that is unfit. */
  static String typeOf(PublicKey key) {
    if (key instanceof RSAPublicKey rsa && key.getAlgorithm().equals("RSA")) {
      checkModulus(rsa.getModulus());
      return "RSA";
    } else if (key instanceof EdECPublicKey edwards) {
      return "OKP " + edwards.getParams().getName();
    } else if (key instanceof ECPublicKey ec) {
      int bits = ec.getParams().getCurve().getField().getFieldSize();
      if (CURVE_BITS.contains(bits)) {
        return "EC P-" + bits;
      }
    }
    throw unknownType();
  }

  static void checkModulus(BigInteger modulus) {
    if (modulus.bitLength() < LEAST_RSA_BITS) {
      throw new IllegalArgumentException("an RSA key needs at least 2048 bits");
    }
  }

  static String pemOf(PublicKey key) {
    String base64 = Base64.getEncoder().encodeToString(key.getEncoded());
    return "-----BEGIN PUBLIC KEY-----\n" + base64 + "\n-----END PUBLIC KEY-----";
  }

  /** Names alone do not tell, since a provider's own certificates often share one. */
  private static boolean hasIssued(X509Certificate issuer, X509Certificate other) {
    if (!other.getIssuerX500Principal().equals(issuer.getSubjectX500Principal())
        || other.getPublicKey().equals(issuer.getPublicKey())) {
      return false;
    }
    try {
      other.verify(issuer.getPublicKey());
      return true;
    } catch (GeneralSecurityException signedByAnother) {
      return false;
    }
  }

  private static X509Certificate certificate(String base64) {
    try {
      var der = new ByteArrayInputStream(Base64.getMimeDecoder().decode(base64));
      return (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(der);
    } catch (CertificateException | IllegalArgumentException unreadable) {
      throw new IllegalArgumentException("a certificate cannot be read", unreadable);
    }
  }

  private static PublicKey bareKey(String base64) {
    for (String algorithm : List.of("RSA", "EC", "EdDSA")) {
      try {
        var der = new X509EncodedKeySpec(Base64.getMimeDecoder().decode(base64));
        return KeyFactory.getInstance(algorithm).generatePublic(der);
      } catch (GeneralSecurityException | IllegalArgumentException notThisOne) {
        // The next may read it.
      }
    }
    throw unknownType();
  }

  private static IllegalArgumentException unknownType() {
    return new IllegalArgumentException("a public key is not RSA, P-256, P-384, P-521 or EdDSA");
  }
}
