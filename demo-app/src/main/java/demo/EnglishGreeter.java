package demo;

/** The one provider of {@link Greeter}. */
public final class EnglishGreeter implements Greeter {
  @Override
  public String greeting() {
    return "Hello";
  }
}
