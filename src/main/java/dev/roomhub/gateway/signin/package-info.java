/** Who a page is: a guest, or the user that a token names, with the keys that check tokens. */
package dev.roomhub.gateway.signin;
