/**
 * Both ends of a command to a running JVM. The command finds a {@code Target}, puts a {@code
 * Request} in a {@code Channel}, and has the JVM load the agent, whose {@code Responder} replies.
 */
package io.restrace.attach;
