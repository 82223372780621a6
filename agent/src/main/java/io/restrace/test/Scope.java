package io.restrace.test;

import org.jspecify.annotations.Nullable;

/**
 * The lookups of one traced class or test. A class's own are those of its set-up, up to its first
 * test. After that, what happens between tests, such as making the next instance, goes to the next.
 */
final class Scope implements AutoCloseable {
  private final @Nullable Scope parent;
  private final ResourceLookups own;

  /** Open since the last child ended. */
  private @Nullable ResourceLookups sinceChild;

  private boolean closed;

  Scope(@Nullable Scope parent) {
    this.parent = parent;
    own = parent == null ? new ResourceLookups(null) : parent.handOver();
  }

  private ResourceLookups handOver() {
    ResourceLookups next = sinceChild;
    sinceChild = null;
    if (next != null) {
      return next;
    }
    own.expire();
    return new ResourceLookups(own);
  }

  ResourceLookups lookups() {
    return sinceChild == null ? own : sinceChild;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      lookups().expire();
      if (parent != null) {
        parent.sinceChild = new ResourceLookups(parent.own);
      }
    }
  }
}
