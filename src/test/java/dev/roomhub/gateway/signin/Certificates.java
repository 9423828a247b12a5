package dev.roomhub.gateway.signin;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.Signature;
import java.util.Base64;
import java.util.HexFormat;
import javax.security.auth.x500.X500Principal;

/** X.509 certificates, which the JDK can read but not make. All of them expired in 2001. */
final class Certificates {
  private static final int SEQUENCE = 0x30;
  private static final int INTEGER = 2;
  private static final int BITS = 3;
  private static final int TIME = 0x17;
  private static final byte[] SHA256_WITH_RSA =
      HexFormat.of().parseHex("300d06092a864886f70d01010b0500");

  private Certificates() {}

  /** In base64. The issuer's key is RSA. */
  static String issue(String name, KeyPair subject, String issuerName, KeyPair issuer)
      throws GeneralSecurityException {
    byte[] content =
        der(
            SEQUENCE,
            der(INTEGER, new byte[] {1}),
            SHA256_WITH_RSA,
            new X500Principal("CN=" + issuerName).getEncoded(),
            der(
                SEQUENCE,
                der(TIME, "000101000000Z".getBytes(US_ASCII)),
                der(TIME, "010101000000Z".getBytes(US_ASCII))),
            new X500Principal("CN=" + name).getEncoded(),
            subject.getPublic().getEncoded());
    Signature signature = Signature.getInstance("SHA256withRSA");
    signature.initSign(issuer.getPrivate());
    signature.update(content);
    byte[] signed = der(BITS, new byte[] {0}, signature.sign());
    return Base64.getEncoder().encodeToString(der(SEQUENCE, content, SHA256_WITH_RSA, signed));
  }

  static String selfSigned(KeyPair keys) throws GeneralSecurityException {
    return issue("site", keys, "site", keys);
  }

  static String pem(String base64) {
    return "-----BEGIN CERTIFICATE-----\n" + base64 + "\n-----END CERTIFICATE-----\n";
  }

  private static byte[] der(int tag, byte[]... parts) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      content.writeBytes(part);
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (content.size() > 0xFF) {
      out.write(0x82);
      out.write(content.size() >> 8);
    } else if (content.size() > 0x7F) {
      out.write(0x81);
    }
    out.write(content.size());
    out.writeBytes(content.toByteArray());
    return out.toByteArray();
  }
}
