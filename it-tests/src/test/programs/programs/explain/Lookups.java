package programs.explain;

/** Looks up each argument on its own loader; a name with # is looked up that many times over. */
public final class Lookups {
  private Lookups() {}

  public static void main(String[] args) {
    ClassLoader loader = Lookups.class.getClassLoader();
    int found = 0;
    for (String name : args) {
      int mark = name.indexOf('#');
      int times = mark < 0 ? 1 : Integer.parseInt(name.substring(mark + 1));
      for (int i = 0; i < times; i++) {
        found += loader.getResource(mark < 0 ? name : name.substring(0, mark) + i) == null ? 0 : 1;
      }
    }
    System.out.println(found);
  }
}
