-- Only new and changed orders are written, so loaded_at is the build in which an order last changed.
-- Comparing rows, rather than dates, also catches an old order in a file that came late.
{{ config(materialized='incremental', unique_key='order_id') }}

with arrivals as (
    select order_id, user_id, order_date, amount, channel
    from cleaned.checked_orders
    where outcome = 'kept'
    {% if is_incremental() %}
    except
    select order_id, user_id, order_date, amount, channel
    from {{ this }}
    {% endif %}
)

select
    arrivals.*,
    build.started_at as loaded_at
from arrivals
cross join meta.current_build as build
