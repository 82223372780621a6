package io.restrace.capture;

import io.restrace.loaders.Roots;
import io.restrace.loaders.Site;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One woven call in progress. */
final class Frame {
  private static final int MAX_OPENED = 16;

  final Site site;
  final @Nullable Object receiver;

  /** The name, resolved. */
  final @Nullable String name;

  /** The lookup that this call is a part of; null if that is not recorded. */
  final @Nullable Call call;

  final @Nullable Frame parent;

  /** How many steps the lookup had made before this call. */
  final int firstStep;

  /** The argument before the name, if there is one. */
  @Nullable Object first;

  @Nullable Watch watch;

  /** The last answer that this call got from a lookup of another name. */
  @Nullable Answer nested;

  private @Nullable List<URL> opened;

  Frame(
      Site site,
      @Nullable Object receiver,
      @Nullable String name,
      @Nullable Call call,
      @Nullable Frame parent) {
    this.site = site;
    this.receiver = receiver;
    this.name = name;
    this.call = call;
    this.parent = parent;
    this.firstStep = call == null ? 0 : call.entered(this);
  }

  boolean isOnLoader() {
    return site.role == Site.Role.ASK
        || site.role == Site.Role.SEARCH
        || site.role == Site.Role.HELP;
  }

  /** The module that the call is confined to. */
  @Nullable String module() {
    return first instanceof String ? (String) first : null;
  }

  /** Some containers list a folder that is not there as empty, and others as null. */
  boolean isMiss(Object result) {
    return site.result == Site.Result.NAMES && ((Set<?>) result).isEmpty();
  }

  boolean isLookingFor(@Nullable String other) {
    return watch == null && Names.same(name, other);
  }

  void opened(URL url) {
    if (call != null && site.result == Site.Result.STREAM) {
      if (opened == null) {
        opened = new ArrayList<>(2);
      }
      if (opened.size() < MAX_OPENED) {
        opened.add(url);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // URL.equals resolves host names.
  boolean hasOpened(@Nullable Object url) {
    for (int i = 0; opened != null && i < opened.size(); i++) {
      if (opened.get(i) == url) {
        return true;
      }
    }
    return false;
  }

  /** A URL of this name that the call opened. Loading a class on the way opens others. */
  @Nullable URL openedNamesake() {
    URL latest = null;
    for (int i = 0; opened != null && name != null && i < opened.size(); i++) {
      if (Roots.decode(opened.get(i).getPath()).endsWith(name)) {
        latest = opened.get(i);
      }
    }
    return latest;
  }
}
