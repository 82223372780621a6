package io.restrace.digest;

/** One way in which a trace is incomplete. */
public final class Caveat {
  public final String text;

  /** Whether warnings may be missing that the user did not choose to leave out. */
  public final boolean lossy;

  public Caveat(String text, boolean lossy) {
    this.text = text;
    this.lossy = lossy;
  }
}
