-- Orders of the three channels, with types. A value that doesn't convert becomes NULL.
with listed as (
    select 1 as precedence, 'shop' as channel, * from raw.shop_orders
    union all by name
    select 2 as precedence, 'store' as channel, * from raw.store_orders
    union all by name
    select 3 as precedence, 'market' as channel, * from raw.market_orders
)

select
    try_cast(order_id as bigint) as order_id,
    try_cast(user_id as bigint) as user_id,
    try_cast(order_date as date) as order_date,
    try_cast(replace(amount, '$', '') as decimal(12, 2)) as amount,
    channel,
    precedence,
    source_file,
    source_sheet,
    source_row
from listed
