"""The app and a report in Firefox and in WebKit, by keyboard alone.

Playwright drives only its own builds of these, so here it is Selenium.
"""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from reports.scan import write_report


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox")
    with webdriver.Firefox(
        options, webdriver.FirefoxService(shutil.which("geckodriver"))
    ) as driver:
        yield driver


def webkit():
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            path = shutil.which("WebKitWebDriver")
            service = webdriver.WebKitGTKService(path, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


NEEDS = {firefox: ("firefox", "geckodriver"), webkit: ("WebKitWebDriver", "Xvfb")}


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        WebDriverWait(self.driver, 60, 0.05).until(
            lambda d: d.execute_script(f"return {condition}")
        )

    def shows(self, selector, words):
        self.until(f"document.querySelector({selector!r})?.textContent.includes({words!r})")
        self.until("document.readyState === 'complete'")

    def press(self, *keys):
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def tab_to(self, selector):
        for _ in range(60):
            if self.driver.execute_script(f"return document.activeElement.matches({selector!r})"):
                return
            self.press(Keys.TAB)
        pytest.fail(f"Tab never reaches {selector}")

    def follow(self, selector):
        self.tab_to(selector)
        self.press(Keys.ENTER)


@pytest.fixture(scope="module", params=NEEDS)
def tab(request):
    if missing := [name for name in NEEDS[request.param] if not shutil.which(name)]:
        pytest.skip(f"needs {missing[0]}")
    for driver in request.param():
        driver.set_window_size(1300, 900)
        yield Tab(driver)


def decide_the_first_pair(tab):
    tab.follow(".case:not([hidden]) h2 a")
    tab.shows("#pairs", "and")
    tab.follow(".edge")
    tab.shows("#position", "Passage 1")
    tab.tab_to("#mark input")
    tab.press(Keys.ARROW_DOWN, "w", Keys.TAB, "Noted")
    tab.follow("#export")
    tab.shows("#preview", "Noted")
    tab.press(Keys.ESCAPE)
    tab.driver.refresh()
    tab.until("document.querySelector('#note').value.includes('Noted')")
    tab.until("document.querySelector('.why').open")
    tab.follow(".bar > a")
    tab.shows(".case:not([hidden]) .decision", "decided, note")


def test_a_report_in_a_folder(tab, result, tmp_path):
    write_report(result, tmp_path)
    tab.driver.get((tmp_path / "index.html").as_uri())
    decide_the_first_pair(tab)


def test_the_example_class_and_a_late_file(tab, app, tmp_path):
    tab.driver.get(app.address)
    tab.follow("form.card button")
    tab.shows("h1", "cases to look at")
    assert {"Amara Okonjo and Felix Brandt", "Theo Lindqvist"} < {
        heading.text for heading in tab.driver.find_elements("css selector", ".case h2")
    }
    tab.tab_to("#search")
    tab.press("jonah")
    tab.shows("#found", "Jonah Whitlock")
    decide_the_first_pair(tab)

    tab.follow(".bar > a")
    tab.shows("#work", "Drop late work")
    late = tmp_path / f"{tab.driver.name}.txt"
    late.write_text("It came in late.")
    tab.driver.find_element("css selector", "#work input").send_keys(str(late))
    tab.shows(".receipt", "1 file added")
