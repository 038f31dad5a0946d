/* Groupings are merged by union-find, with the lowest sample of each group as its root. */
#include "numeric/groups.h"

guint *
vt_groups_alone (gsize n)
{
  guint *groups = g_new (guint, n + 1);
  for (guint i = 0; i < n; i++)
    groups[i] = i;
  return groups;
}

static guint
find_root (guint *parent, guint i)
{
  while (parent[i] != i) {
    parent[i] = parent[parent[i]]; /* halves the path for the next search */
    i = parent[i];
  }
  return i;
}

static void
unite (guint *parent, guint a, guint b)
{
  guint mine = find_root (parent, a), theirs = find_root (parent, b);
  parent[MAX (mine, theirs)] = MIN (mine, theirs);
}

static guint *
point_at_roots (guint *parent, gsize n)
{
  for (guint i = 0; i < n; i++)
    parent[i] = find_root (parent, i);
  return parent;
}

guint *
vt_groups_follow (gsize n, const guint *links)
{
  guint *parent = vt_groups_alone (n);
  for (guint i = 0; i < n; i++)
    unite (parent, i, links[i]);
  return point_at_roots (parent, n);
}

guint *
vt_groups_merge (gsize n, const guint *a, const guint *b, gsize bound)
{
  guint *parent = vt_groups_alone (n);
  g_autofree guint *first = g_new0 (guint, 2 * bound); /* one more than the first sample with each number */
  for (guint i = 0; i < n; i++) {
    guint *seen[] = { &first[a[i]], &first[bound + b[i]] };
    for (gsize side = 0; side < 2; side++) {
      if (!*seen[side])
        *seen[side] = i + 1;
      unite (parent, i, *seen[side] - 1);
    }
  }
  return point_at_roots (parent, n);
}

guint *
vt_groups_pick (const guint *groups, gsize n, const guint *rows, gsize count)
{
  g_autofree guint *picked = g_new (guint, count);
  for (gsize i = 0; i < count; i++)
    picked[i] = groups[rows[i]];
  return vt_groups_merge (count, picked, picked, n);
}

VtGroupRows *
vt_group_rows_new (gsize n, const guint *groups)
{
  VtGroupRows *sorted = g_new (VtGroupRows, 1);
  *sorted = (VtGroupRows){ 0, g_new (guint, n), g_new0 (guint, n + 1) };
  g_autofree guint *size = g_new0 (guint, n);
  g_autofree guint *place = g_new0 (guint, n); /* of each group's next row */
  for (gsize i = 0; i < n; i++)
    size[groups[i]]++;
  for (gsize g = 0; g < n; g++) {
    if (size[g] == 0)
      continue;
    place[g] = sorted->start[sorted->count];
    sorted->count++;
    sorted->start[sorted->count] = place[g] + size[g];
  }
  for (guint i = 0; i < n; i++)
    sorted->rows[place[groups[i]]++] = i;
  return sorted;
}

void
vt_group_rows_free (VtGroupRows *groups)
{
  if (!groups)
    return;
  g_free (groups->rows);
  g_free (groups->start);
  g_free (groups);
}
