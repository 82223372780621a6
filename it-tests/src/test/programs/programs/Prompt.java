package programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Looks up "ready", and then each line of its input. */
public final class Prompt {
  private Prompt() {}

  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String name = "ready"; name != null; name = in.readLine()) {
      System.out.println(name + "=" + Prompt.class.getClassLoader().getResource(name));
    }
  }
}
