"""The image with the optional routers."""

import json
import os

import pytest

from tests.deploy import images


@pytest.mark.full
@pytest.mark.skipif(os.geteuid() != 0, reason="debootstrap needs root")
def test_an_image_with_the_routers_gives_a_clock_on_artix_7(tmp_path):
    images.install_debian_tools()
    images.build_pqhw(tmp_path, "--build-arg=ROUTERS=yes")
    job = "run comba --set saber --target artix7-100 --no-by-module --json"
    result = json.loads(images.run_in_pqhw(tmp_path, "pqhw", *job.split()))
    assert result["timing"]["fmax_mhz"] > 150
    assert result["area"]["slices"] > 0
