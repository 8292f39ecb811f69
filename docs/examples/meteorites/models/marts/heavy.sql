{{ config(for_each=['L6', 'H5', 'H4']) }}

select *
from marts.heavy_landings
where class = {{ item | literal }}
