package graphon.http;

import static org.assertj.core.api.Assertions.assertThat;

import graphon.cli.Browser;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriver;

class DashboardTest {
    @Test
    void theCurveChangesAsReadingsArriveAndALostServerIsSaid() {
        List<String> pieces =
                Running.pieces("sensors", "particles = 12, steps = 6000, g = \"exp(-lag / 0.2)\"", 37_000);
        String[] bearer = {"Authorization", "Bearer open-sesame"};
        try (Browser browser = Browser.start()) {
            WebDriver page = browser.driver();
            try (Running service = new Running("serve.token = open-sesame")) {
                page.get(service.url());
                page.findElement(By.cssSelector("#login:not([hidden]) input")).sendKeys("open-sesame", Keys.ENTER);
                assertThat(page.findElement(By.cssSelector("#empty:not([hidden])"))
                                .getText())
                        .contains("No system has readings yet");

                service.call("POST", "lake/readings", pieces.get(0), bearer);
                service.pass(Duration.ofSeconds(1));
                String first =
                        page.findElement(By.cssSelector("#graphon .curve")).getDomAttribute("points");
                service.call("POST", "lake/readings", pieces.get(1), bearer);
                service.call("POST", "lake/flush", "", bearer);

                assertThat(page.findElement(By.cssSelector("#graphon .curve:not([points='" + first + "'])"))
                                .getDomAttribute("points"))
                        .isNotBlank();
                assertThat(page.findElement(By.xpath("//*[@id='accepted'][text()='72,012']"))
                                .isDisplayed())
                        .isTrue();
                assertThat(browser.errors()).isEmpty();
                assertThat(browser.requests()).isNotEmpty().allMatch(address -> address.startsWith(service.url()));
            }
            assertThat(page.findElement(By.cssSelector(".lost #alert")).getText())
                    .contains("connection to the server is lost");
        }
    }
}
