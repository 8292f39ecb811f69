-- A z-score depends on every order, so this table is built whole. It is NULL if all amounts are equal.
with scored as (
    select
        *,
        (amount - avg(amount) over ()) / nullif(stddev_samp(amount) over (), 0) as z_score
    from marts.orders
)

select
    * replace (round(z_score, 3) as z_score),
    abs(z_score) > {{ var('unusual_z_score') }} as is_unusual
from scored
order by order_id
