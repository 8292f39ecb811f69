-- Users of the shop and of the app, with types. A value that doesn't convert becomes NULL.
with listed as (
    select 1 as precedence, user_id, name, email, cast(age as varchar) as age, source_file, source_row
    from raw.shop_users
    union all
    select 2 as precedence, id, name, email, cast(age as varchar) as age, source_file, source_row
    from raw.app_users
)

select
    try_cast(user_id as bigint) as user_id,
    nullif(trim(name), '') as name,
    nullif(lower(trim(email)), '') as email,
    try_cast(age as integer) as age,
    precedence,
    source_file,
    source_row
from listed
