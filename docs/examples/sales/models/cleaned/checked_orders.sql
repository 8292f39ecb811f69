-- Every order row, with what becomes of it. Of the complete rows with one id, the first channel's first is kept.
with marked as (
    select
        *,
        order_id is not null and user_id is not null and order_date is not null and amount is not null as is_complete
    from staging.all_orders
)

select
    * exclude (precedence, is_complete),
    case
        when not is_complete then 'incomplete'
        when row_number() over copies > 1 then 'duplicate'
        else 'kept'
    end as outcome
from marked
window copies as (partition by is_complete, order_id order by precedence, source_file, source_sheet, source_row)
