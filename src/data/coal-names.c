/* What laboratories call the parts of a coal analysis and their bases. */
#include "data/coal.h"

#include "data/words.h"

static const struct {
  const char *id, *label, *spellings;
} bases[] = {
  [VT_BASIS_NONE] = { "", N_ ("Not stated") },
  [VT_BASIS_AIR_DRIED] = { "ad", N_ ("Air-dried"),
                           "ad adb airdried airdry analytical 空气干燥基 空干基 分析" },
  [VT_BASIS_DRY] = { "d", N_ ("Dry"), "d db dry 干燥基 干基" },
  [VT_BASIS_AS_RECEIVED] = { "ar", N_ ("As received"), "ar arb asreceived 收到基" },
  [VT_BASIS_DRY_ASH_FREE] = { "daf", N_ ("Dry ash-free"), "daf dryashfree 干燥无灰基" },
};

/* A symbol counts only in front of a basis. */
static const struct {
  const char *symbols, *names;
} parts[] = {
  [VT_COAL_MOISTURE] = { "m w", "moisture im inherentmoisture 水分 水" },
  [VT_COAL_ASH] = { "a", "ash ashcontent 灰分" },
  [VT_COAL_VOLATILES] = { "v", "vm volatile volatiles volatilematter 挥发分" },
  [VT_COAL_FIXED_CARBON] = { "fc", "fc fixedcarbon 固定碳" },
  [VT_COAL_NET_CALORIFIC] = { "qnet", "qnet qnetv qnetp ncv lhv netcalorificvalue netcv 低位发热量" },
};

#define TOTAL_MOISTURE "mt tm totalmoisture moisturetotal 全水分 全水"
#define UNIT_WORDS "wt pct percent basis mj kj kcal kg"

const char *
vt_basis_id (VtBasis basis)
{
  return bases[basis].id;
}

const char *
vt_basis_label (VtBasis basis)
{
  return _ (bases[basis].label);
}

static VtBasis
find_basis (const char *text, gsize length)
{
  for (VtBasis basis = VT_BASIS_AIR_DRIED; basis < G_N_ELEMENTS (bases); basis++)
    if (vt_is_spelt (text, length, bases[basis].spellings))
      return basis;
  return VT_BASIS_NONE;
}

/* The name's words run together, without those of a unit. `last` is where the last begins. */
static GString *
join_words (const char *name, gsize *last)
{
  g_auto (VtWords) words = vt_words (name);
  GString *joined = g_string_new (NULL);
  *last = 0;
  for (gsize start = 0, end = 1; end <= words.length; end++) {
    if (words.breaks[end] != VT_WORD_APART)
      continue;
    if (!vt_is_spelt (words.text + start, end - start, UNIT_WORDS)) {
      *last = joined->len;
      g_string_append_len (joined, words.text + start, (gssize) (end - start));
    }
    start = end;
  }
  return joined;
}

gboolean
vt_basis_parse (const char *text, VtBasis *basis)
{
  gsize last;
  g_autoptr (GString) joined = join_words (text, &last);
  *basis = find_basis (joined->str, joined->len);
  return *basis || !*text;
}

static VtCoalPart
find_part (const char *text, gsize length, gboolean symbols_count)
{
  for (VtCoalPart part = VT_COAL_MOISTURE; part < G_N_ELEMENTS (parts); part++) {
    if (vt_is_spelt (text, length, parts[part].names))
      return part;
    if (symbols_count && vt_is_spelt (text, length, parts[part].symbols))
      return part;
  }
  return VT_COAL_OTHER;
}

typedef struct {
  VtCoalPart part;
  VtBasis basis;
} Meaning;

static Meaning
find_meaning (const char *name)
{
  gsize last;
  g_autoptr (GString) joined = join_words (name, &last);
  const char *text = joined->str;
  gsize length = joined->len;
  if (vt_is_spelt (text, length, TOTAL_MOISTURE))
    return (Meaning){ VT_COAL_MOISTURE, VT_BASIS_AS_RECEIVED };
  VtCoalPart alone = find_part (text, length, FALSE);
  if (alone)
    return (Meaning){ alone, VT_BASIS_NONE };

  for (gsize cut = 1; cut < length; cut++) {
    VtBasis behind = find_basis (text + cut, length - cut);
    VtCoalPart part = behind ? find_part (text, cut, TRUE) : VT_COAL_OTHER;
    if (part)
      return (Meaning){ part, behind };
    VtBasis in_front = find_basis (text, cut);
    part = in_front ? find_part (text + cut, length - cut, FALSE) : VT_COAL_OTHER;
    if (part)
      return (Meaning){ part, in_front };
  }

  /* "Ad" is ash, dry. Of other values only a basis that is a word of its own counts, as in "S_ad". */
  gsize last_length = length - last;
  if (last > 0 && last_length > 1)
    return (Meaning){ VT_COAL_OTHER, find_basis (text + last, last_length) };
  return (Meaning){ VT_COAL_OTHER, VT_BASIS_NONE };
}

VtCoalPart
vt_coal_recognise (const char *name, VtBasis *basis)
{
  Meaning meaning = find_meaning (name);
  if (basis)
    *basis = meaning.basis;
  return meaning.part;
}
