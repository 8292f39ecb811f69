-- An aggregate: the value with `rank` others before it, given distinct values and their running count.
create macro counted_value(value, count_so_far, rank) as min(case when count_so_far > rank then value end);

-- An aggregate that equals quantile_cont over the values that were counted. Unlike it, it holds none of them in memory.
create macro counted_quantile(value, count_so_far, total, share) as
    counted_value(value, count_so_far, (total - 1) * share::double) * (1 - ((total - 1) * share::double) % 1)
    + counted_value(value, count_so_far, (total - 1) * share::double + 1) * (((total - 1) * share::double) % 1);
