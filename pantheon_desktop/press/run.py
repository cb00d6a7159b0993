"""The one way from a campaign to its PDFs."""

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.documents.binder import PrintOptions, print_job
from pantheon_desktop.press.layouts import Order
from pantheon_desktop.printing.pdf import Printed, render


class Run(Struct, frozen=True):
    files: list[Printed]


def print_order(campaign: Campaign, order: Order) -> Run:
    usual = [record for record in campaign.read.records() if order.for_gm or record.shared]
    chosen = usual if order.ids is None else [*map(campaign.record, order.ids)]
    options = PrintOptions(order.for_gm, order.paper)
    return Run([render(print_job(campaign.title, campaign.settings, campaign.read, chosen, options))])
