/**
 * What players keep: profiles and leader boards, as rooms, the gateway and the database all speak
 * of them. A person is always a digest here, never a secret or a subject.
 */
@NullMarked
package dev.roomhub.progress;

import org.jspecify.annotations.NullMarked;
